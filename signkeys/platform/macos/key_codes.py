"""macOS numbers its keys by their place, which these give for a US keyboard."""

PRINTING = "asdfhgzxcv\0bqweryt123465=97-80]ou[ip\0lj'k;\\,/nm.\0 `"
SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
NAMED = {"enter": 36, "tab": 48, "backspace": 51, "esc": 53, "shift": 56}
NAMED |= {"left": 123, "right": 124, "down": 125, "up": 126}
NAMED |= {f"f{n}": code for n, code in enumerate((122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111), 1)}
