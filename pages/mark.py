from svmviz.hosts.streamlit.exercises.mark import show_mark

show_mark()
