"""C, C++ and CUDA, without a build."""
