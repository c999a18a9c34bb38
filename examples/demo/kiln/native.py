def run_op(type, attrs):
    """Hand an operation to the C++ controller."""
