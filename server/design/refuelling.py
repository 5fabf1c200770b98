def with_tankers(brief, option, ask):
    return None
