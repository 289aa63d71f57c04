"""One visitor's scene as they edit it, and its conversation with the player. No Streamlit here."""
