"""What a career should do next. It is pure: the game is read beforehand, and the designer is passed in."""
