from svmviz.ui.practice.homework import show_homework

show_homework()
