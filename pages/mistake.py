from svmviz.ui.practice.mistake import show_mistake

show_mistake()
