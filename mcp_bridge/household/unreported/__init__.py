"""What follows when a task is past its time and nobody has reported it."""
