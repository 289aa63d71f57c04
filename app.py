from svmviz.ui.starting import start_lab

start_lab()
