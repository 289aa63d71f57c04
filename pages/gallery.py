from svmviz.hosts.streamlit.exercises.gallery import show_gallery

show_gallery()
