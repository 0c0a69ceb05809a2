; What TypeScript adds to ecmascript.scm.

(abstract_class_declaration name: (_) @type.name) @type
(enum_declaration name: (_) @type.name) @type
(interface_declaration name: (_) @type.name) @type
(type_alias_declaration name: (_) @type.name) @type

(public_field_definition name: (_) @function.name value: [(arrow_function) (function_expression !name)]) @function

(type_identifier) @name

[
  (as_expression)
  (enum_assignment)
  (non_null_expression)
  (optional_parameter)
  (public_field_definition)
  (required_parameter)
  (satisfies_expression)
] @expression
