from svmviz.ui.practice.race import show_race

show_race()
