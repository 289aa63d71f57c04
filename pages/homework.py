from svmviz.hosts.streamlit.exercises.homework import show_homework

show_homework()
