from svmviz.hosts.streamlit.exercises.race import show_race

show_race()
