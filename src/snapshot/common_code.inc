"java/lang/Object",
