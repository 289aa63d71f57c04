from svmviz.ui.text_page import show_text

show_text("guide")
