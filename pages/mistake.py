from svmviz.hosts.streamlit.exercises.mistake import show_mistake

show_mistake()
