using System;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Surefoot
{
    // Turns a .surefoot file into a prefab. Its options are kept in the file's .meta, so they survive a new export.
    // The offset puts it late in the queue, after the prefabs that it copies.
    [ScriptedImporter(3, "surefoot", 3000)]
    class SurefootImporter : ScriptedImporter
    {
        [Tooltip("How many of the level's pixels make one unit.")]
        public float pixelsPerUnit = 32;
        [Tooltip("The layer of solids, platforms and doors.")]
        [Range(0, 31)] public int solidLayer = 0;
        [Tooltip("The layer of hazards, ladders, targets, items, zones and goals.")]
        [Range(0, 31)] public int triggerLayer = 0;
        [Tooltip("Draw tiles or flat colours for whatever has no prefab.")]
        public bool placeholders = true;
        [Tooltip("Put a player at the start.")]
        public bool addPlayer = true;
        [Tooltip("A prefab with a SurefootBody, in place of the built-in player.")]
        public GameObject playerPrefab = null;
        [Tooltip("Each prefab is put at the middle of the shape's bounds.")]
        public GameObject hazardPrefab = null, ladderPrefab = null, targetPrefab = null, itemPrefab = null, goalPrefab = null;
        [Tooltip("Each prefab is put at the middle of the shape's bounds.")]
        public GameObject platformPrefab = null, doorPrefab = null, zonePrefab = null;
        [Tooltip("With none, the hazard's or the item's prefab is used.")]
        public GameObject adversaryPrefab = null, powerUpPrefab = null, healthPrefab = null, keyPrefab = null, consolePrefab = null;

        public override void OnImportAsset(AssetImportContext ctx)
        {
            if (!(pixelsPerUnit > 0) || float.IsInfinity(pixelsPerUnit))
            {
                ctx.LogImportError($"{ctx.assetPath}: Pixels Per Unit must be a number above 0");
                return;
            }
            var root = new GameObject(Path.GetFileNameWithoutExtension(ctx.assetPath));
            try
            {
                Build(ctx, root);
            }
            // JsonUtility reports bad JSON with an ArgumentException.
            catch (Exception e) when (e is FormatException || e is ArgumentException)
            {
                ctx.LogImportError($"{ctx.assetPath}: {e.Message}");
                DestroyImmediate(root);
                return;
            }
            ctx.AddObjectToAsset("level", root);
            ctx.SetMainObject(root);
        }

        protected virtual void Build(AssetImportContext ctx, GameObject root)
        {
            SurefootLevel level = root.AddComponent<SurefootLevel>();
            level.pixelsPerUnit = pixelsPerUnit;
            level.json = File.ReadAllText(ctx.assetPath);
            new LevelBuilder(this, ctx, level).Build(new TilemapBuilder(ctx));
            string verdict = level.World.File.certificate.verdict;
            if (verdict != "proven") ctx.LogImportWarning($"{ctx.assetPath}: the level is not proven: it {(verdict == "" ? "has no certificate" : "is " + verdict)}");
        }

        // Copies the user's prefab for a role under a parent, and imports again whenever it changes. It returns null if there is none.
        internal GameObject CopyPrefab(AssetImportContext ctx, string role, GameObject parent)
        {
            GameObject prefab = PrefabFor(role);
            if (prefab == null) return null;
            ctx.DependsOnArtifact(AssetDatabase.GetAssetPath(prefab));
            GameObject copy = Instantiate(prefab, parent.transform);
            copy.name = prefab.name;
            copy.transform.localPosition = Vector2.zero;
            return copy;
        }

        GameObject PrefabFor(string role)
        {
            switch (role)
            {
                case "player": return playerPrefab;
                case "hazard": return hazardPrefab;
                case "ladder": return ladderPrefab;
                case "target": return targetPrefab;
                case "item": return itemPrefab;
                case "goal": return goalPrefab;
                case "platform": return platformPrefab;
                case "door": return doorPrefab;
                case "zone": return zonePrefab;
                case "adversary": return adversaryPrefab;
                case "power_up": return powerUpPrefab;
                case "health": return healthPrefab;
                case "key": return keyPrefab;
                case "console": return consolePrefab;
                default: return null;
            }
        }
    }
}
