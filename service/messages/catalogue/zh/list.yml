list.separator: "、"
