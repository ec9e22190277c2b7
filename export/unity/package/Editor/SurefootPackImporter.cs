using System;
using System.IO;
using System.Linq;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Surefoot
{
    // Turns a .surefootpack file into the prefab of an endless level, with the same options as a level.
    [ScriptedImporter(2, "surefootpack", 3000)]
    sealed class SurefootPackImporter : SurefootImporter
    {
        protected override void Build(AssetImportContext ctx, GameObject root)
        {
            SurefootEndless endless = root.AddComponent<SurefootEndless>();
            endless.json = File.ReadAllText(ctx.assetPath);
            bool wantsPlayer = addPlayer;
            var tilemaps = new TilemapBuilder(ctx);
            try
            {
                endless.templates = Enumerable.Range(0, endless.Worlds.Length).Select(i => Template(ctx, endless, i, tilemaps)).ToArray();
            }
            finally
            {
                addPlayer = wantsPlayer;
            }
        }

        GameObject Template(AssetImportContext ctx, SurefootEndless endless, int index, TilemapBuilder tilemaps)
        {
            var template = new GameObject(FormattableString.Invariant($"chunk {index}"));
            template.transform.SetParent(endless.transform, false);
            SurefootLevel level = template.AddComponent<SurefootLevel>();
            level.pixelsPerUnit = pixelsPerUnit;
            level.endless = endless;
            level.chunk = index;
            new LevelBuilder(this, ctx, level).Build(tilemaps);
            // The first chunk's player serves them all.
            if (level.body != null)
            {
                Transform player = level.body.transform;
                while (player.parent != template.transform) player = player.parent;
                player.SetParent(endless.transform, false);
                endless.body = level.body;
                level.body = null;
            }
            addPlayer = false;
            template.SetActive(false);
            return template;
        }
    }
}
