@sink = addrspace(1) global i32 0

define amdgpu_kernel void @"<script>document.title='ran'</script>"(i32 %a) {
  %zero = sub i32 %a, %a
  store i32 %zero, ptr addrspace(1) @sink
  ret void
}
define amdgpu_kernel void @"\22><img src=x onerror=alert(1)>&amp;"() {
  ret void
}
define amdgpu_kernel void @"</table><!-- caf\C3\A9 \1B[2J \E2\80\AE"() {
  ret void
}
