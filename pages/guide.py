from svmviz.ui.guide import show_guide

show_guide()
