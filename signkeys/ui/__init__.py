"""The tray, the strip, the overlay and the windows. They watch and command the service, and hold no recognition."""
