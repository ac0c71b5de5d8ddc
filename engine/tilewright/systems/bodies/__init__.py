"""Bodies that move free of the grid."""
