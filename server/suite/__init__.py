"""The scored tasks: their files, the attempts at them, and the scripts that solve them. See docs/tasks.md."""
