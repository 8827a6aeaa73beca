"""The optional neural policy. Only its training needs PyTorch."""
