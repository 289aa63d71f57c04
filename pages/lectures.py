from svmviz.hosts.streamlit.lectures import show_lectures

show_lectures()
