void fragpu_main() {
#ifdef fragpu_has_padding
    if (all(lessThan(fragpu_item(), fragpu_items.xyz))) fragpu_run();
#else
    fragpu_run();
#endif
#ifdef fragpu_has_canary
    if (fragpu_loops_were_cut()) atomicOr(fragpu_has_failed, 2u);
#endif
}
