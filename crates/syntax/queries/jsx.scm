; What JSX adds to JavaScript and TypeScript.

[(jsx_attribute) (jsx_element) (jsx_expression) (jsx_self_closing_element)] @expression
((jsx_text) @expression.string (#match? @expression.string "\\S"))
