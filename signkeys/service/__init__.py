"""The all-day loop, its states and status, the control channel and the doctor."""
