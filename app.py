from svmviz.hosts.streamlit.starting import start_lab

start_lab()
