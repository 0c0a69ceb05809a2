; The grammar comes without colours.

(user_type (identifier) @type)
(class_declaration name: (identifier) @type)
(object_declaration name: (identifier) @type)
(function_declaration name: (identifier) @function)
(call_expression . (identifier) @function)
(call_expression . (navigation_expression (identifier) @function .))
(annotation) @attribute

((identifier) @constant (#any-of? @constant "false" "null" "true"))
((identifier) @keyword (#any-of? @keyword "break" "continue"))
[(float_literal) (number_literal)] @number
[(character_literal) (multiline_string_literal) (string_literal)] @string
(interpolation) @embedded
[(block_comment) (line_comment)] @comment

[
  (class_modifier)
  (function_modifier)
  (inheritance_modifier)
  (member_modifier)
  (parameter_modifier)
  (platform_modifier)
  (property_modifier)
  (reification_modifier)
  (visibility_modifier)
  "as" "as?" "by" "catch" "class" "companion" "constructor" "do" "else" "finally" "for" "fun" "get" "if" "import" "in"
  "!in" "init" "interface" "is" "!is" "object" "package" "return" "return@" "set" "super" "this" "throw" "try"
  "typealias" "val" "var" "when" "where" "while"
] @keyword
