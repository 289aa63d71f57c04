"""What carries messages, serves files and schedules work for the session."""
