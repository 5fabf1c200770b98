def advised(error, brief):
    return error
