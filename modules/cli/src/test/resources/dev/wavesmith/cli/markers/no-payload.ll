target triple = "amdgcn-amd-amdhsa"

define internal float @update(ptr addrspace(1) %cell) {
  %old = load float, ptr addrspace(1) %cell
  %new = fmul float %old, %old
  store float %new, ptr addrspace(1) %cell
  ret float %old
}

define amdgpu_kernel void @launch(ptr addrspace(1) %cell, ptr addrspace(1) %copy) {
  %old = call float @update(ptr addrspace(1) %cell)
  call void @llvm.amdgcn.s.barrier()
  store float %old, ptr addrspace(1) %copy
  ret void
}
