package child

import "syscall"

// endWithParent keeps the program from running on if we are killed.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
