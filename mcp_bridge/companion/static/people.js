// Suggests this device's time zone.
for (const list of document.querySelectorAll("select[name=time_zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!list.value && [...list.options].some((option) => option.value === zone)) list.value = zone;
}
