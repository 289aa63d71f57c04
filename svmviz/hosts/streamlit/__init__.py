"""The app: Streamlit's pages, menu, uploads and dialogs, and every thread of the server."""

LOOPBACK = "127.0.0.1"
LANGUAGE_VARIABLE = "SVMVIZ_LANG"  # takes the place of the browser's language
