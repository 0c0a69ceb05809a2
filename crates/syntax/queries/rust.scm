; The captures are described in src/outline.rs.

[(extern_crate_declaration) (use_declaration)] @import
(mod_item name: (_) @module !body)

(enum_item name: (_) @type.name) @type
(struct_item name: (_) @type.name) @type
(trait_item name: (_) @type.name) @type
(type_item name: (_) @type.name) @type
(union_item name: (_) @type.name) @type
(impl_item
  type: [
    (type_identifier) @type.name
    (primitive_type) @type.name
    (generic_type type: (_) @type.name)
    (scoped_type_identifier name: (_) @type.name)
    (reference_type type: (_) @type.name)
  ]) @type

(function_item name: (_) @function.name) @function
(macro_definition name: (_) @function.name) @function
(let_declaration pattern: (identifier) @function.name value: (closure_expression)) @function

[(block_comment) (line_comment)] @comment

[(field_identifier) (identifier) (shorthand_field_identifier) (type_identifier)] @name

[(const_item) (let_declaration) (macro_rule) (match_arm) (static_item)] @statement
(expression_statement) @implied
(block (_expression) @implied)
(function_item return_type: (_) body: (block (_expression) @implied.return))
(block) @statement.block
[(if_expression) (match_expression)] @statement.branch
[(for_expression) (loop_expression) (while_expression)] @statement.loop
(return_expression) @statement.return
((macro_invocation macro: (identifier) @_macro) @statement.throw
  (#any-of? @_macro "bail" "panic" "todo" "unimplemented" "unreachable"))
[(break_expression) (continue_expression)] @statement.jump

[
  (array_expression)
  (assignment_expression)
  (await_expression)
  (binary_expression)
  (call_expression)
  (closure_expression)
  (compound_assignment_expr)
  (field_expression)
  (index_expression)
  (let_condition)
  (macro_invocation)
  (parenthesized_expression)
  (range_expression)
  (reference_expression)
  (scoped_identifier)
  (self)
  (struct_expression)
  (try_expression)
  (tuple_expression)
  (type_cast_expression)
  (unary_expression)

  (boolean_literal)
  (char_literal)
  (float_literal)
  (integer_literal)

  (attribute_item)
  (field_initializer)
  (parameter)
] @expression
[(raw_string_literal) (string_literal)] @expression.string

; `cfg(any(test, …))` and `cfg(not(test))` are compiled into the product.
((attribute_item (attribute) @_attribute) @test.item
  (#match? @_attribute "^((\\w+::)*(test|bench|rstest|test_case|wasm_bindgen_test)($|\\()|cfg\\(\\s*(all\\(([^()]*,)?\\s*)?test\\s*[,)])"))
((source_file (inner_attribute_item (attribute) @test)) (#eq? @test "cfg(test)"))
