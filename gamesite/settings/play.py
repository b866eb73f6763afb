"""Tables, vacation and chat."""
