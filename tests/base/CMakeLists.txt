grebe_test(base base.c)
