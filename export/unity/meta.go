package unity

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
)

const (
	// unset holds the settings that every importer has.
	unset          = "  externalObjects: {}\n  userData: \n  assetBundleName: \n  assetBundleVariant: \n"
	folderImporter = "folderAsset: yes\nDefaultImporter:\n" + unset
)

// guid derives an asset's identity from its path, so that it is the same in
// every export. Users' scenes refer to scripts by it: moving a script breaks them.
func guid(asset string) string {
	sum := sha256.Sum256([]byte("surefoot/" + asset))
	return hex.EncodeToString(sum[:16])
}

func meta(asset, importer string) []byte {
	return []byte("fileFormatVersion: 2\nguid: " + guid(asset) + "\n" + importer)
}

func importerOf(asset string) string {
	switch path.Ext(asset) {
	case ".cs":
		return "MonoImporter:\n  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n" + unset
	case ".asmdef":
		return "AssemblyDefinitionImporter:\n" + unset
	case ".json":
		return "PackageManifestImporter:\n" + unset
	}
	return "TextScriptImporter:\n" + unset
}

// levelImporter names the package's importer. 11500000 is the id of the class in any script file.
func levelImporter(pack bool) string {
	script := "/Editor/SurefootImporter.cs"
	if pack {
		script = "/Editor/SurefootPackImporter.cs"
	}
	return "ScriptedImporter:\n  internalIDToNameTable: []\n  serializedVersion: 2\n" + unset +
		"  script: {fileID: 11500000, guid: " + guid(packageFolder+script) + ", type: 3}\n"
}
