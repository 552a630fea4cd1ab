grebe_program(validate-layout examples validate_layout.c)
grebe_strict(validate-layout)
