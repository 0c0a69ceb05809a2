; C, and what C++ shares with it. The captures are described in src/outline.rs.

(preproc_include) @import

(struct_specifier name: (_) @type.name body: (_)) @type
(union_specifier name: (_) @type.name body: (_)) @type
(enum_specifier name: (_) @type.name body: (_)) @type
(type_definition
  type: [(struct_specifier !name) (union_specifier !name) (enum_specifier !name)]
  declarator: (type_identifier) @type.name) @type

; Each `*` or `&` of the result's type wraps the declarator once more.
((function_definition
  declarator: [
    (function_declarator declarator: (_) @function.name)
    (_ (function_declarator declarator: (_) @function.name))
    (_ (_ (function_declarator declarator: (_) @function.name)))
  ]) @function
  (#not-any-of? @function.name "TEST" "TEST_F" "TEST_P" "TYPED_TEST"))
(preproc_function_def name: (_) @function.name) @function

; GoogleTest's `TEST(Suite, Name)` declares the function `Name`.
((function_definition
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (parameter_list (_) @function.name .))) @function
  (#any-of? @_macro "TEST" "TEST_F" "TEST_P" "TYPED_TEST"))

(comment) @comment

[(field_identifier) (identifier) (type_identifier)] @name

[(case_statement) (expression_statement) (labeled_statement) (preproc_def) (preproc_function_def)] @statement
(declaration declarator: (init_declarator)) @implied
(compound_statement (declaration) @implied)
(compound_statement) @statement.block
[(if_statement) (switch_statement)] @statement.branch
[(do_statement) (for_statement) (while_statement)] @statement.loop
(return_statement) @statement.return
[(break_statement) (continue_statement) (goto_statement)] @statement.jump

[
  (assignment_expression)
  (binary_expression)
  (call_expression)
  (cast_expression)
  (comma_expression)
  (compound_literal_expression)
  (conditional_expression)
  (field_expression)
  (initializer_list)
  (parenthesized_expression)
  (pointer_expression)
  (sizeof_expression)
  (subscript_expression)
  (unary_expression)
  (update_expression)

  (char_literal)
  (false)
  (null)
  (number_literal)
  (true)

  (enumerator)
  (init_declarator)
  (initializer_pair)
  (parameter_declaration)
  (preproc_arg)
] @expression
(string_literal) @expression.string

; GoogleTest, Boost.Test, Check and Criterion; then Catch2, doctest, Unity, CUnit and cmocka.
((function_definition declarator: (function_declarator declarator: (identifier) @test))
  (#any-of? @test "TEST" "TEST_F" "TEST_P" "TYPED_TEST" "BOOST_AUTO_TEST_CASE" "BOOST_FIXTURE_TEST_CASE" "START_TEST" "Test"))
((call_expression function: (identifier) @test)
  (#any-of? @test "TEST_CASE" "TEST_CASE_METHOD" "SCENARIO" "RUN_TEST" "CU_add_test" "cmocka_unit_test" "tcase_add_test"))
((function_definition declarator: (function_declarator declarator: (identifier) @test.entry)) (#eq? @test.entry "main"))
