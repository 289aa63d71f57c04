from svmviz.ui.practice.gallery import show_gallery

show_gallery()
