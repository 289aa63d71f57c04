from svmviz.ui.lab import show_lab

show_lab()
