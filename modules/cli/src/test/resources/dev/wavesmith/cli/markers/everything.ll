target triple = "amdgcn-amd-amdhsa"

@outer = private addrspace(4) constant [6 x i8] c"outer\00"
@inner = private addrspace(4) constant [6 x i8] c"inner\00"
@names = private addrspace(4) constant [11 x i8] c"point\00lane\00"

declare void @sqtt_marker_enter(ptr addrspace(4))
declare void @sqtt_marker_exit(ptr addrspace(4))
declare void @__sqtt_named_marker_point(ptr addrspace(4))
declare void @__sqtt_named_marker_data(ptr addrspace(4), i32)

define amdgpu_kernel void @everything(ptr addrspace(1) %global, ptr addrspace(3) %lds, <4 x i32> %old, ptr addrspace(8) %new) #0 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  call void @sqtt_marker_enter(ptr addrspace(4) @outer)
  %from = getelementptr i32, ptr addrspace(1) %global, i32 %lane
  %value = load i32, ptr addrspace(1) %from
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %some, label %all

some:
  store i32 %value, ptr addrspace(3) %lds
  %before = atomicrmw add ptr addrspace(3) %lds, i32 1 syncscope("wavefront") monotonic
  br label %all

all:
  %offset = phi i32 [ %before, %some ], [ %value, %0 ]
  call void @llvm.amdgcn.s.barrier()
  call void @sqtt_marker_exit(ptr addrspace(4) @outer)
  call void @sqtt_marker_enter(ptr addrspace(4) @inner)
  call void @__sqtt_named_marker_point(ptr addrspace(4) @names)
  call void @__sqtt_named_marker_data(ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @names, i64 6), i32 %lane)
  %read = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %old, i32 %offset, i32 16, i32 0)
  %swapped = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap.i32(i32 1, i32 %read, ptr addrspace(8) %new, i32 %lane, i32 0, i32 0)
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %offset, i32 %swapped)
  call void @llvm.amdgcn.struct.ptr.buffer.store.i32(i32 %moved, ptr addrspace(8) %new, i32 %lane, i32 4, i32 0, i32 0)
  call void @sqtt_marker_exit(ptr addrspace(4) null)
  ret void
}

attributes #0 = { nounwind }
