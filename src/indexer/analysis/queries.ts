// One tree-sitter query a language. A pattern's first capture is the whole definition, and is named after its kind.
//
//   @name        its name; a qualified one (`a.b`, `A::b`) gives the owner too
//   @declarator  in place of @name, a C declarator that holds it
//   @owner       the type that it belongs to, where it is not written inside that type
//   @callee      the function that a test is passed to, such as `it`
//   @body        where its signature ends
//   @decorator   belongs to the definition that follows or holds it
//
// Locals need not be told apart here: definitions.ts drops them. Compiling a query costs more for every level that a
// pattern descends, so the patterns are shallow.

const FUNCTION_VALUE = '[(arrow_function body: (_) @body) (function_expression body: (_) @body)]';

const ECMASCRIPT = `
(function_declaration name: (_) @name body: (_) @body) @function
(generator_function_declaration name: (_) @name body: (_) @body) @function
(class_declaration name: (_) @name body: (_) @body) @class
(class name: (_) @name body: (_) @body) @class
(method_definition name: (_) @name body: (_) @body) @method
(variable_declarator name: (identifier) @name value: ${FUNCTION_VALUE}) @function
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @class
(assignment_expression left: (_) @name right: ${FUNCTION_VALUE}) @function
(pair key: (_) @name value: ${FUNCTION_VALUE}) @method
(program (lexical_declaration (variable_declarator name: (identifier) @name) @variable))
(program (variable_declaration (variable_declarator name: (identifier) @name) @variable))
(export_statement (lexical_declaration (variable_declarator name: (identifier) @name) @variable))
(export_statement (variable_declaration (variable_declarator name: (identifier) @name) @variable))
(call_expression function: (_) @callee arguments: (arguments . [(string) (template_string)] @name ${FUNCTION_VALUE})) @test
(decorator) @decorator
`;

export const JAVASCRIPT = `${ECMASCRIPT}
(field_definition property: (_) @name value: ${FUNCTION_VALUE}) @method
`;

export const TYPESCRIPT = `${ECMASCRIPT}
(public_field_definition name: (_) @name value: ${FUNCTION_VALUE}) @method
(abstract_class_declaration name: (_) @name body: (_) @body) @class
(abstract_method_signature name: (_) @name) @method
(function_signature name: (_) @name) @declaration
(interface_declaration name: (_) @name body: (_) @body) @interface
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name body: (_) @body) @enum
(internal_module name: (_) @name body: (_) @body) @module
(module name: (_) @name body: (_) @body) @module
`;

export const PYTHON = `
(function_definition name: (_) @name ":" @body) @function
(class_definition name: (_) @name ":" @body) @class
(module (expression_statement (assignment left: (identifier) @name) @variable))
(decorator) @decorator
`;

export const GO = `
(function_declaration name: (_) @name body: (_)? @body) @function
(method_declaration receiver: (_) @owner name: (_) @name body: (_)? @body) @method
(type_spec name: (_) @name type: (struct_type)) @struct
(type_spec name: (_) @name type: (interface_type)) @interface
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(method_elem name: (_) @name) @method
(const_spec name: (identifier) @name) @constant
(var_spec name: (identifier) @name) @variable
`;

export const RUST = `
(function_item name: (_) @name body: (_) @body) @function
(function_signature_item name: (_) @name) @function
(struct_item name: (_) @name) @struct
(union_item name: (_) @name) @union
(enum_item name: (_) @name body: (_) @body) @enum
(trait_item name: (_) @name body: (_) @body) @trait
(impl_item type: (_) @name body: (_) @body) @impl
((mod_item name: (_) @name body: (_) @body) @module (#not-eq? @name "_"))
(type_item name: (_) @name) @type
(const_item name: (_) @name) @constant
(static_item name: (_) @name) @variable
(macro_definition name: (_) @name) @macro
(attribute_item) @decorator
`;

export const JAVA = `
(class_declaration name: (_) @name body: (_) @body) @class
(record_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(annotation_type_declaration name: (_) @name body: (_) @body) @interface
(enum_declaration name: (_) @name body: (_) @body) @enum
(method_declaration name: (_) @name body: (_)? @body) @method
(constructor_declaration name: (_) @name body: (_) @body) @method
(field_declaration declarator: (variable_declarator name: (_) @name)) @field
(constant_declaration declarator: (variable_declarator name: (_) @name)) @constant
[(annotation) (marker_annotation)] @decorator
`;

export const CPP = `
(function_definition declarator: (_) @declarator body: (_) @body) @function
(class_specifier name: (_) @name body: (_) @body) @class
(struct_specifier name: (_) @name body: (_) @body) @struct
(union_specifier name: (_) @name body: (_) @body) @union
(enum_specifier name: (_) @name body: (_) @body) @enum
(namespace_definition name: (_) @name body: (_) @body) @module
(type_definition declarator: (_) @declarator) @type
(alias_declaration name: (_) @name) @type
(preproc_function_def name: (_) @name) @macro
(preproc_def name: (_) @name value: (_)) @macro
(declaration declarator: (init_declarator declarator: (_) @declarator "=")) @variable
(template_parameter_list) @decorator
`;

export const CSHARP = `
(class_declaration name: (_) @name body: (_)? @body) @class
(record_declaration name: (_) @name) @class
(struct_declaration name: (_) @name) @struct
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(delegate_declaration name: (_) @name) @type
(method_declaration name: (_) @name body: (_)? @body) @method
(constructor_declaration name: (_) @name body: (_)? @body) @method
(property_declaration name: (_) @name) @property
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @field
(attribute_list) @decorator
`;

export const RUBY = `
(method name: (_) @name) @function
(singleton_method name: (_) @name) @method
(class name: (_) @name) @class
(module name: (_) @name) @module
(assignment left: (constant) @name) @constant
(call method: (identifier) @callee arguments: (argument_list . [(string) (constant) (scope_resolution)] @name) block: (_) @body) @test
`;

export const PHP = `
(function_definition name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name body: (_)? @body) @method
(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(trait_declaration name: (_) @name body: (_) @body) @trait
(enum_declaration name: (_) @name body: (_) @body) @enum
(const_declaration (const_element . (name) @name)) @constant
(attribute_list) @decorator
`;

export const SHELL = `
(function_definition name: (_) @name body: (_) @body) @function
(program (variable_assignment name: (variable_name) @name) @variable)
(program (declaration_command (variable_assignment name: (variable_name) @name)) @variable)
`;
