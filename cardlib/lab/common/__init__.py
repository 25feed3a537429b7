"""What the apps and the school share, and no lesson needs. It lies in the lowest app, which all of them may import."""
