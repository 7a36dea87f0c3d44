"""What NetworkX loads through its entry points."""
