// Gives each group of a configuration a default setting, and prints it.
#include "libconfig.h"

int main(void) {
  config_t Config;
  config_init(&Config);
  if (!config_read(&Config, stdin))
    return 1;
  config_setting_t *Root = config_root_setting(&Config), *Group;
  for (int I = 0; (Group = config_setting_get_elem(Root, I)); ++I)
    if (!config_setting_get_member(Group, "window"))
      config_setting_set_int(
          config_setting_add(Group, "window", CONFIG_TYPE_INT), I);
  config_write(&Config, stdout);
  config_destroy(&Config);
}
