"""What matches, tournaments and ratings share: the folder and the runner."""
