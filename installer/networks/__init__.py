"""Makes Google's networks ready at build time. They are not ours to commit, in any form."""
