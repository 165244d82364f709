camera: "Desk Cam: 2"
profile: Zoë
pace: steady
steady_hold_s: 1.5
space_on_pause: on
pause_s: 0.75
auto_capitals: off
language_model: off
suggestions: off
starter_signs: on
standby_after_s: 90.0
speech: sentence
voice: "French (France)"
speech_wpm: 120
overlay: off
overlay_place: "-20,300"
large_text: on
high_contrast: on
hotkey: ctrl+shift+f9
