from svmviz.ui.lesson import show_lesson

show_lesson("regression")
