format: 1
id: yaml-tab
constants:
	save_dc: 10
#< error[yaml]: tab … spaces
