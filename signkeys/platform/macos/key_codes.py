"""macOS numbers its keys by their place, which these give for a US keyboard."""

PRINTING = "asdfhgzxcv\0bqweryt123465=97-80]ou[ip\0lj'k;\\,/nm.\0 `"
SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
NAMED = {"enter": 36, "tab": 48, "backspace": 51, "esc": 53, "space": 49, "delete": 117, "menu": 110}
NAMED |= {"super": 55, "shift": 56, "alt": 58, "ctrl": 59}
NAMED |= {"left": 123, "right": 124, "down": 125, "up": 126, "home": 115, "end": 119, "page-up": 116, "page-down": 121}
NAMED |= {"insert": 114, "print-screen": 105}  # A Mac takes these keys of a PC for Help and F13.
NAMED |= {f"f{n}": code for n, code in enumerate((122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111), 1)}
