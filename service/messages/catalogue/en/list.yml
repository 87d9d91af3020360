list.separator: ", "
